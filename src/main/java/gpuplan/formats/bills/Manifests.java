package gpuplan.formats.bills;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.Delivery.PassedOver;
import gpuplan.model.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What AWS's and Azure's manifests say of the files beside them: which parts make a delivery, and which is the latest. */
final class Manifests {
    /** A part's path in the cloud, up to the folder of its month. */
    private static final Pattern MONTH_FOLDER =
            Pattern.compile("(?i).*(?:BILLING_PERIOD=\\d{4}-\\d\\d|\\d{8}-\\d{8})/");

    /**
     * One manifest.
     *
     * @param month the same for the deliveries of one export and month
     * @param recency sorts the latest of those last
     * @param keyByPart for the path of each file here that it lists, the path in the cloud that it lists it as
     * @param missing the names that it lists and no file here has
     */
    private record Manifest(
            String file, String month, String recency, Map<String, String> keyByPart, List<String> missing) {
        Set<String> parts() {
            return keyByPart.keySet();
        }
    }

    private final Map<String, List<BillFile>> filesByName = new HashMap<>();
    private final Map<String, Manifest> manifestByPart = new HashMap<>();
    private final List<BillFile> toRead = new ArrayList<>();

    /** Refuses a delivery that lacks a part, and two of one month of which neither is known to be the later. */
    Manifests(List<BillFile> files, List<PassedOver> passedOver) {
        for (BillFile file : files) {
            Stream.of(file.name(), file.archive())
                    .map(Manifests::unpackedName)
                    .distinct()
                    .forEach(name -> filesByName
                            .computeIfAbsent(name, any -> new ArrayList<>())
                            .add(file));
        }
        Map<String, List<Manifest>> byMonth = new LinkedHashMap<>();
        for (BillFile file : files) {
            String name = file.shortName().toLowerCase(Locale.ROOT);
            if (!name.contains("manifest") || !name.endsWith(".json")) {
                toRead.add(file);
                continue;
            }
            Manifest manifest = read(file);
            String reason = "It is a manifest, which holds no charges.";
            if (!manifest.parts().isEmpty()) {
                byMonth.computeIfAbsent(manifest.month(), any -> new ArrayList<>())
                        .add(manifest);
            } else if (!manifest.missing().isEmpty()) {
                reason = "It is the manifest of files that are not here: " + Words.someOf(manifest.missing(), 3) + ".";
            }
            passedOver.add(new PassedOver(file.name(), reason));
        }
        Set<String> earlier = new HashSet<>();
        for (List<Manifest> deliveries : byMonth.values()) {
            Manifest latest = latestOf(deliveries);
            latest.parts().forEach(part -> manifestByPart.put(part, latest));
            deliveries.forEach(delivery -> earlier.addAll(delivery.parts()));
        }
        earlier.removeAll(manifestByPart.keySet());
        earlier.stream()
                .sorted()
                .forEach(part -> passedOver.add(new PassedOver(part, "A later delivery of its month replaces it.")));
        toRead.removeIf(file -> earlier.contains(file.name()));
    }

    /** The files that are neither manifests nor parts of earlier deliveries. */
    List<BillFile> toRead() {
        return toRead;
    }

    boolean lists(String file) {
        return manifestByPart.containsKey(file);
    }

    /** Whether they are two parts of one delivery. Two downloads of one part, in folders that are named alike, are not. */
    boolean listTogether(String file, String other) {
        Manifest manifest = manifestByPart.get(file);
        return manifest != null
                && manifest.parts().contains(other)
                && (folderOf(file).equals(folderOf(other))
                        || !Objects.equals(
                                manifest.keyByPart().get(file),
                                manifest.keyByPart().get(other)));
    }

    private static Manifest latestOf(List<Manifest> deliveries) {
        Manifest latest = Collections.max(deliveries, Comparator.comparing(Manifest::recency));
        for (Manifest other : deliveries) {
            if (other.recency().equals(latest.recency()) && !other.parts().equals(latest.parts())) {
                throw new BadInputException(
                        other.file(),
                        "It and " + latest.file() + " are of two deliveries of one month. Import only the later one.");
            }
        }
        if (!latest.missing().isEmpty()) {
            throw new BadInputException(
                    latest.file(),
                    "The bill would be too low without " + Words.someOf(latest.missing(), 3)
                            + ", which this manifest lists. Download every part.");
        }
        return latest;
    }

    private Manifest read(BillFile file) {
        JsonNode json;
        try (InputStream bytes = file.open(share -> {})) {
            json = Row.JSON.readTree(bytes.readNBytes(BillLimits.JSON_RECORD_MEGABYTES << 20));
        } catch (JsonProcessingException | NumberFormatException broken) {
            throw new BadInputException(file.name(), "The manifest is damaged or cut short. Download it again.");
        } catch (IOException problem) {
            throw BillFiles.unreadable(file.name(), problem);
        }
        List<String> keys = Stream.of("reportKeys", "dataFiles", "blobs")
                .flatMap(list -> json.path(list).valueStream())
                .map(part -> part.isObject() ? part.path("blobName").asText() : part.asText())
                .filter(key -> !key.isEmpty())
                .toList();
        Map<String, String> keyByPart = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (String key : keys) {
            List<BillFile> found = find(key, file);
            found.forEach(part -> keyByPart.put(part.name(), key));
            if (found.isEmpty()) {
                missing.add(BillSum.shortened(segment(key, 0)));
            }
        }
        Matcher month = MONTH_FOLDER.matcher(keys.isEmpty() ? "" : keys.get(0));
        // Azure dates each manifest. AWS keeps a copy of the latest in the month's own folder.
        boolean inMonthFolder =
                MONTH_FOLDER.matcher(segment(file.name(), 1) + "/").matches();
        String recency = json.at("/runInfo/submittedTime").asText(inMonthFolder ? "latest" : "");
        // Two accounts' exports may have the same name, and so the same folders.
        String owner = json.path("account").asText()
                + json.at("/exportConfig/resourceId").asText().toLowerCase(Locale.ROOT);
        return new Manifest(
                file.name(),
                month.lookingAt() ? owner + " " + month.group() : file.name(),
                recency,
                keyByPart,
                missing);
    }

    /** The files of a listed name: beside the manifest, or else in a folder named as in the cloud, or else the only one. */
    private List<BillFile> find(String key, BillFile manifest) {
        List<BillFile> named = filesByName.getOrDefault(unpackedName(key), List.of());
        Map<String, List<BillFile>> byFolder = named.stream()
                .collect(Collectors.groupingBy(file -> folderOf(
                        unpackedName(file.archive()).equals(unpackedName(key)) ? file.archive() : file.name())));
        List<BillFile> beside = byFolder.get(folderOf(manifest.name()));
        if (beside != null) {
            return beside;
        }
        List<BillFile> asInCloud = byFolder.entrySet().stream()
                .filter(folder -> segment(folder.getKey(), 0).equals(segment(key, 1)))
                .flatMap(folder -> folder.getValue().stream())
                .toList();
        // A file that is still in its month's folder, but not where the manifest says, is another delivery's.
        return asInCloud.isEmpty()
                        && named.size() == 1
                        && !MONTH_FOLDER
                                .matcher(named.get(0).name().replace('\\', '/'))
                                .lookingAt()
                ? named
                : asInCloud;
    }

    /** Without folders, and the same whether or not the user has unpacked it. */
    private static String unpackedName(String path) {
        return segment(path, 0).replaceFirst("\\.(gz|zip)$", "");
    }

    private static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.length() - segment(path, 0).length() - 1));
    }

    /** A path's last name for 0, its folder's for 1; "" if it has none. */
    private static String segment(String path, int fromEnd) {
        String[] names = path.split("[/\\\\]", -1);
        return fromEnd < names.length ? names[names.length - 1 - fromEnd] : "";
    }
}
