package gpuplan.formats.sheets;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/** Reads what the workbook library does not report: which cells are merged, and what is struck through. */
final class WorkbookMarkup {
    private final ZipFile zip;
    private final XMLInputFactory xml = XMLInputFactory.newDefaultFactory();
    private final Map<String, String> partsById = new HashMap<>();
    private final BitSet struckStyles = new BitSet();

    /** By position among the shared strings: the text that is left standing, for those with some struck through. */
    private final Map<String, String> editedStrings = new HashMap<>();

    /**
     * One sheet's markup.
     *
     * @param mergesByRow the merged ranges that span several rows, by their first row, counted from 0
     * @param struck the cells that are wholly struck through
     * @param edited the text that is left standing in cells that are partly struck through
     */
    record Marks(
            Map<Integer, List<CellRangeAddress>> mergesByRow,
            Set<CellAddress> struck,
            Map<CellAddress, String> edited) {}

    private interface ElementReader {
        void read(XMLStreamReader element) throws XMLStreamException;
    }

    WorkbookMarkup(ZipFile zip) throws IOException, XMLStreamException {
        this.zip = zip;
        xml.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        Map<String, String> partsByType = new HashMap<>();
        eachElement("xl/_rels/workbook.xml.rels", element -> {
            String target = attribute(element, "Target");
            String part = target.startsWith("/") ? target.substring(1) : "xl/" + target;
            partsById.put(attribute(element, "Id"), part);
            partsByType.put(attribute(element, "Type").replaceFirst(".*/", ""), part);
        });
        readStyles(partsByType.getOrDefault("styles", ""));
        AtomicInteger position = new AtomicInteger();
        eachElement(partsByType.getOrDefault("sharedStrings", ""), element -> {
            if (element.getLocalName().equals("si")) {
                String index = Integer.toString(position.getAndIncrement());
                standingText(element).ifPresent(text -> editedStrings.put(index, text));
            }
        });
    }

    private void readStyles(String part) throws IOException, XMLStreamException {
        BitSet struckFonts = new BitSet();
        eachElement(part, list -> {
            String name = list.getLocalName();
            int position = -1;
            while (name.matches("fonts|cellXfs") && nextWithin(list, name)) {
                position += list.getLocalName().matches("font|xf") ? 1 : 0;
                if (isStrike(list)) {
                    struckFonts.set(position);
                } else if (list.getLocalName().equals("xf") && struckFonts.get(number(list, "fontId"))) {
                    struckStyles.set(position);
                }
            }
        });
    }

    /** {@code id} is the sheet's relationship id. */
    Marks of(String id) throws IOException, XMLStreamException {
        Marks marks = new Marks(new HashMap<>(), new HashSet<>(), new HashMap<>());
        eachElement(partsById.getOrDefault(id, ""), element -> {
            if (element.getLocalName().equals("mergeCell")) {
                CellRangeAddress range = CellRangeAddress.valueOf(attribute(element, "ref"));
                if (range.getLastRow() > range.getFirstRow() && range.getFirstColumn() < Grid.MOST_COLUMNS) {
                    marks.mergesByRow()
                            .computeIfAbsent(range.getFirstRow(), any -> new ArrayList<>())
                            .add(range);
                }
            } else if (element.getLocalName().equals("c")
                    && !attribute(element, "r").isEmpty()) {
                readCell(element, marks);
            }
        });
        return marks;
    }

    private void readCell(XMLStreamReader cell, Marks marks) throws XMLStreamException {
        CellAddress address = new CellAddress(attribute(cell, "r"));
        boolean struck = struckStyles.get(number(cell, "s"));
        boolean shared = attribute(cell, "t").equals("s");
        Optional<String> standing = Optional.empty();
        while (nextWithin(cell, "c")) {
            if (cell.getLocalName().equals("is")) {
                standing = standingText(cell);
            } else if (shared && cell.getLocalName().equals("v")) {
                standing = Optional.ofNullable(editedStrings.get(cell.getElementText()));
            }
        }
        if (standing.isPresent() && !standing.get().isBlank()) {
            marks.edited().put(address, standing.get());
        } else if (struck || standing.isPresent()) {
            marks.struck().add(address);
        }
    }

    /** The runs of a rich text that are not struck through. Empty if none is struck. */
    private static Optional<String> standingText(XMLStreamReader text) throws XMLStreamException {
        String name = text.getLocalName();
        StringBuilder standing = new StringBuilder();
        boolean anyStruck = false;
        boolean runStruck = false;
        while (nextWithin(text, name)) {
            if (text.getLocalName().equals("r")) {
                runStruck = false;
            } else if (isStrike(text)) {
                runStruck = true;
                anyStruck = true;
            } else if (text.getLocalName().equals("t") && !runStruck) {
                standing.append(text.getElementText());
            }
        }
        return anyStruck ? Optional.of(standing.toString()) : Optional.empty();
    }

    private static boolean isStrike(XMLStreamReader element) {
        return element.getLocalName().equals("strike")
                && !attribute(element, "val").matches("0|false");
    }

    /** Moves to the next element inside the named one, or else to that one's end. */
    private static boolean nextWithin(XMLStreamReader reader, String name) throws XMLStreamException {
        do {
            reader.next();
        } while (!reader.isStartElement()
                && !(reader.isEndElement() && reader.getLocalName().equals(name)));
        return reader.isStartElement();
    }

    private static String attribute(XMLStreamReader element, String name) {
        return requireNonNullElse(element.getAttributeValue(null, name), "");
    }

    private static int number(XMLStreamReader element, String name) {
        return Integer.parseInt("0" + attribute(element, name));
    }

    /** A workbook need not have styles or shared strings. */
    private void eachElement(String part, ElementReader elements) throws IOException, XMLStreamException {
        ZipEntry entry = zip.getEntry(part);
        if (entry == null) {
            return;
        }
        try (InputStream in = zip.getInputStream(entry)) {
            XMLStreamReader reader = xml.createXMLStreamReader(in);
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamReader.START_ELEMENT) {
                    elements.read(reader);
                }
            }
        }
    }
}
