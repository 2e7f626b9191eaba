package org.remblai.ingest.format;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * A forward cursor over XML that loads no DTD and no entity. Names are local, since every format
 * has had several namespaces, and some files have none.
 *
 * <pre>{@code for (int parent = xml.depth(); xml.child(parent); ) { ... }}</pre>
 */
public final class Xml implements Closeable {
  private static final XMLInputFactory FACTORY = factory();

  private final Content content;
  private final Meter input;
  private final XMLStreamReader reader;
  private int depth;

  private Xml(Content content, Meter input) throws IOException {
    this.content = content;
    this.input = input;
    BOMInputStream unmarked =
        BOMInputStream.builder()
            .setInputStream(input)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    // A mark outranks the declaration, which editors leave as it was when they save.
    Charset encoding =
        content.encoding() == null && unmarked.hasBOM()
            ? Charset.forName(unmarked.getBOMCharsetName())
            : content.encoding();
    try {
      reader =
          encoding == null
              ? FACTORY.createXMLStreamReader(unmarked)
              : FACTORY.createXMLStreamReader(
                  new InputStreamReader(unmarked, encoding.newDecoder()));
    } catch (XMLStreamException e) {
      throw refusal(content, e, 1);
    }
  }

  /** Opens a file at its root element. */
  public static Xml open(Content content) throws IOException {
    Meter input = new Meter(content);
    try {
      Xml xml = new Xml(content, input);
      xml.descendant(0);
      return xml;
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);

    return factory;
  }

  /** That of the element whose start was last read: 1 for the root. */
  public int depth() {
    return depth;
  }

  public String name() {
    return reader.getLocalName();
  }

  String namespace() {
    return Objects.requireNonNullElse(reader.getNamespaceURI(), "");
  }

  /** An attribute in any namespace, or "" when it is absent. */
  public String attribute(String name) {
    for (int i = reader.getAttributeCount() - 1; i >= 0; i--) {
      if (reader.getAttributeLocalName(i).equals(name)) {
        return reader.getAttributeValue(i);
      }
    }
    return "";
  }

  /** NaN when the attribute is absent or no number. */
  public double number(String name) {
    return Numbers.parse(attribute(name));
  }

  /** Whether an attribute is true, in either of the ways that XML Schema allows. */
  boolean flag(String name) {
    String value = attribute(name);
    return value.equals("true") || value.equals("1");
  }

  /** Moves to the next child of the open element at depth {@code parent}, if it has one more. */
  public boolean child(int parent) {
    return child(parent, null);
  }

  /** The same, adding the parent's own text on the way to {@code text}. */
  boolean child(int parent, @Nullable StringBuilder text) {
    while (advance(parent, text)) {
      if (depth == parent + 1) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the next element at any depth within the open one at depth {@code ancestor}. */
  public boolean descendant(int ancestor) {
    return advance(ancestor, null);
  }

  /** Reads the element's own text, up to its end. */
  String text() {
    StringBuilder text = new StringBuilder();
    int element = depth;
    boolean inside = true;
    while (inside) {
      inside = advance(element, text);
    }
    return text.toString();
  }

  /** Starts the count of bytes anew, as the limit is for one page. */
  void turnPage() {
    input.count = 0;
  }

  private boolean advance(int within, @Nullable StringBuilder text) {
    try {
      while (depth >= within && reader.hasNext()) {
        int event = reader.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
          if (++depth > OcrLimits.XML_DEPTH) {
            throw content.refusal(
                line(),
                "elements nest past the limit of " + OcrLimits.XML_DEPTH + "; export it again");
          }
          return true;
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          depth--;
        } else if (text != null
            && depth == within
            && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
          text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        }
      }
      return false;
    } catch (XMLStreamException e) {
      throw refusal(content, e, line());
    }
  }

  private int line() {
    return reader.getLocation().getLineNumber();
  }

  private static BadInputException refusal(Content content, XMLStreamException e, int lastLine) {
    int line = e.getLocation() == null ? lastLine : e.getLocation().getLineNumber();
    String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    if (cause.contains("UTF-8")
        || e.getCause() instanceof CharConversionException
        || e.getCause() instanceof CharacterCodingException) {
      return content.refusal(
          line, "it is not in the encoding that was stated; name the right one with --encoding");
    } else if (cause.toLowerCase(Locale.ROOT).matches(".*(entity_reference|general entity).*")) {
      return content.refusal(
          line, "it uses an entity, and no DTD is ever loaded; write the characters themselves");
    }
    return content.refusal(
        line, "the XML is damaged (" + cause.replace(';', ',') + "); mend it or export it again");
  }

  @Override
  public void close() throws IOException {
    try (input) {
      reader.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static final class Meter extends ProxyInputStream {
    private final Content content;
    private long count;

    Meter(Content content) throws IOException {
      super(new BufferedInputStream(content.bytes().get()));
      this.content = content;
    }

    @Override
    protected void afterRead(int bytes) {
      count += bytes;
      if (count > OcrLimits.XML_BYTES) {
        throw content.tooLarge("the XML of one page or METS file", OcrLimits.XML_BYTES);
      }
    }
  }
}
