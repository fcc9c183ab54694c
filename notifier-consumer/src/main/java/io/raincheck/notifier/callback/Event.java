package io.raincheck.notifier.callback;

import io.raincheck.platform.text.Phrase;
import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The text of each element of a callback's XML, by name. */
record Event(Map<String, String> fields) {
    static Event parse(byte[] xml) {
        var factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        var fields = new HashMap<String, String>();
        var text = new StringBuilder();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
            while (reader.hasNext()) {
                switch (reader.next()) {
                    case XMLStreamConstants.START_ELEMENT -> text.setLength(0);
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> text.append(reader.getText());
                    case XMLStreamConstants.END_ELEMENT -> {
                        fields.put(reader.getLocalName(), text.toString().strip());
                        text.setLength(0);
                    }
                    case XMLStreamConstants.DTD -> throw new XMLStreamException("DOCTYPE");
                    default -> {}
                }
            }
        } catch (XMLStreamException e) {
            throw Phrase.invalid("", "BAD_XML");
        }
        return new Event(fields);
    }

    /** Empty if the element is missing. */
    String get(String name) {
        return fields.getOrDefault(name, "");
    }
}
