package org.remblai.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small files for tests. */
public final class Samples {
  /** How every PNG begins. */
  static final byte[] SCAN = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n'};

  private Samples() {}

  public static Path write(Path folder, String name, String content) throws IOException {
    return write(folder, name, content.getBytes(UTF_8));
  }

  public static Path write(Path folder, String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  /** ALTO with a page for each word. */
  public static String alto(String... words) {
    String page =
        "<Page><PrintSpace><TextBlock><TextLine><String CONTENT='%s'/></TextLine></TextBlock>"
            + "</PrintSpace></Page>\n";
    return Arrays.stream(words)
        .map(page::formatted)
        .collect(Collectors.joining("", "<alto><Layout>\n", "</Layout></alto>"));
  }

  /** METS with one group of text files, in this order. */
  static String mets(String... links) {
    StringBuilder files = new StringBuilder();
    StringBuilder divisions = new StringBuilder();
    for (int i = 0; i < links.length; i++) {
      files.append(
          "<file ID='f%d' MIMETYPE='text/xml'><FLocat href='%s'/></file>".formatted(i, links[i]));
      divisions.append("<div><fptr FILEID='f%d'/></div>".formatted(i));
    }
    return """
        <mets><fileSec><fileGrp USE='FULLTEXT'>%s</fileGrp></fileSec>
        <structMap TYPE='PHYSICAL'><div>%s</div></structMap></mets>
        """
        .formatted(files, divisions);
  }

  /** A ZIP of names and contents in turn. */
  static byte[] zip(Charset names, String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
      for (int i = 0; i < members.length; i += 2) {
        zip.putNextEntry(new ZipEntry(members[i]));
        zip.write(members[i + 1].getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
