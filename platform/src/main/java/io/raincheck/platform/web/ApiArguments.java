package io.raincheck.platform.web;

import io.raincheck.platform.access.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Gives controller methods their {@link Caller}, {@link PageRequest} and {@link JsonBody}. */
final class ApiArguments implements HandlerMethodArgumentResolver {
    private final StrictJson json;

    ApiArguments(StrictJson json) {
        this.json = json;
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        Class<?> type = parameter.getParameterType();
        return type == Caller.class || type == PageRequest.class || parameter.hasParameterAnnotation(JsonBody.class);
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders)
            throws IOException {
        var request = Objects.requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        if (parameter.getParameterType() == Caller.class) {
            return request.getAttribute(Gate.CALLER);
        }
        if (parameter.getParameterType() == PageRequest.class) {
            return PageRequest.parse(request.getParameter("limit"), request.getParameter("after"));
        }
        return json.read(parameter.getParameterType(), Bodies.read(request));
    }
}
