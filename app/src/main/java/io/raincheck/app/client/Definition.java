package io.raincheck.app.client;

import static io.raincheck.app.client.ClientFailure.BAD_INPUT;

import io.raincheck.contracts.Ids;
import io.raincheck.contracts.InvalidValueException;
import io.raincheck.contracts.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A round or a sale from a file.
 *
 * @param place names it in a message
 */
record Definition(String id, ObjectNode fields, String place) {
    /**
     * Takes each id from {@code --id}, or else from the field {@code id} or its long form, or else from the name of a
     * file that holds one definition.
     */
    static List<Definition> in(List<Path> files, String idField, @Nullable String givenId) {
        var definitions = new ArrayList<Definition>();
        for (Path file : files) {
            List<ObjectNode> objects = DefinitionFile.read(file);
            if (givenId != null && (files.size() > 1 || objects.size() > 1)) {
                throw new ClientFailure(BAD_INPUT, "--id names one definition, and there are several");
            }
            for (int i = 0; i < objects.size(); i++) {
                String place = objects.size() == 1 ? file.toString() : file + ", number " + (i + 1);
                String own = takeId(objects.get(i), idField, place);
                String byName =
                        objects.size() == 1 ? file.getFileName().toString().replaceFirst("\\.\\w+$", "") : null;
                String id = givenId != null ? givenId : own != null ? own : byName;
                definitions.add(new Definition(checked(id, place), objects.get(i), place));
            }
        }
        var ids = new HashSet<String>();
        for (Definition definition : definitions) {
            if (!ids.add(definition.id)) {
                throw new ClientFailure(BAD_INPUT, "the id " + definition.id + " is used twice").in(definition.place);
            }
        }
        return definitions;
    }

    byte[] body() {
        return Json.MAPPER.writeValueAsBytes(fields);
    }

    /** Makes a call about this definition, so that a refusal says which one it was. */
    <T> T naming(Supplier<T> call) {
        try {
            return call.get();
        } catch (ClientFailure e) {
            throw e.in(place);
        }
    }

    private static @Nullable String takeId(ObjectNode fields, String idField, String place) {
        if (fields.has("id") && fields.has(idField)) {
            throw new ClientFailure(BAD_INPUT, "has both id and " + idField).in(place);
        }
        JsonNode id = fields.remove(fields.has("id") ? "id" : idField);
        return id == null ? null : id.isString() || id.isIntegralNumber() ? id.asString() : "";
    }

    private static String checked(@Nullable String id, String place) {
        try {
            return Ids.name("id", id);
        } catch (InvalidValueException e) {
            throw new ClientFailure(BAD_INPUT, e.getMessage() + ". Give it in the field 'id', or with --id").in(place);
        }
    }
}
