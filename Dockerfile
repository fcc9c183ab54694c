FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -Dmaven.test.skip=true -Dsandbox.scope=provided -pl app -am package

FROM eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /var/lib/raincheck --create-home raincheck
COPY --from=build /source/app/target/lib /opt/raincheck/lib
COPY --from=build /source/app/target/raincheck.jar /source/raincheck /source/LICENSE /opt/raincheck/
ENV PATH=/opt/raincheck:$PATH \
    RAINCHECK_STATE_DIR=/var/lib/raincheck/state \
    JAVA_OPTS=-XX:MaxRAMPercentage=50
USER 10001
WORKDIR /var/lib/raincheck
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s \
    CMD ["curl", "-fsS", "http://127.0.0.1:8080/actuator/health/readiness"]
ENTRYPOINT ["raincheck"]
CMD ["serve"]
