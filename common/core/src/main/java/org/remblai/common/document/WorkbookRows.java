package org.remblai.common.document;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** Reads the rows of an {@code .xlsx} workbook as the text that its cells stand for. */
final class WorkbookRows {
  /** Excel keeps 15 digits; those after them are what binary fractions leave. */
  private static final MathContext DIGITS = new MathContext(15);

  /** The parts of a number format that are shown as they stand, or give a colour or a locale. */
  private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|[\\\\_*].");

  private static final ReadingOptions WITH_FORMATS = new ReadingOptions(true, false);

  private WorkbookRows() {}

  static boolean reads(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".xlsx");
  }

  /** The rows of each visible sheet that has some, by its name. */
  static Map<String, List<SheetRow>> of(Path file) {
    Map<String, List<SheetRow>> sheets = new LinkedHashMap<>();
    try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile(), WITH_FORMATS)) {
      for (Sheet sheet : workbook.getSheets().toList()) {
        if (sheet.getVisibility() == SheetVisibility.VISIBLE) {
          sheets.put(sheet.getName(), rows(sheet));
        }
      }
    } catch (IOException | RuntimeException e) {
      throw new BadInputException(
          file
              + ": it cannot be read as a workbook ("
              + e.getMessage()
              + "); save it again as .xlsx, with no password, or as CSV",
          e);
    }
    sheets.values().removeIf(List::isEmpty);
    return sheets;
  }

  private static List<SheetRow> rows(Sheet sheet) throws IOException {
    try (Stream<Row> rows = sheet.openStream()) {
      return rows.map(
              row -> new SheetRow(row.getRowNum(), row.stream().map(WorkbookRows::text).toList()))
          .filter(row -> row.filled() > 0)
          .toList();
    }
  }

  /** A formula stands for the value that was saved with it. */
  private static String text(@Nullable Cell cell) {
    Object value = cell == null ? null : cell.getValue();
    if (cell == null || value == null) {
      return "";
    }
    if (!(value instanceof BigDecimal number)) {
      return Nfc.of(value.toString()).strip();
    }
    String format =
        LITERAL
            .matcher(Objects.toString(cell.getDataFormatString(), ""))
            .replaceAll("")
            .toLowerCase(Locale.ROOT);
    if (format.matches(".*[dy].*|m{3,}") || isLocalDate(cell.getDataFormatId())) {
      LocalDateTime moment = cell.asDate();
      return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
          ? moment.toLocalDate().toString()
          : moment.toString();
    }
    if (format.matches("h+:mm.*")) {
      return cell.asDate().plusNanos(500_000_000).toLocalTime().withNano(0).toString();
    }
    String digits = number.round(DIGITS).stripTrailingZeros().toPlainString();
    return format.matches("0+") && digits.matches("\\d+")
        ? StringUtils.leftPad(digits, format.length(), '0')
        : digits;
  }

  /** The built-in formats of dates, which a workbook names by number alone (ECMA-376, 18.8.30). */
  private static boolean isLocalDate(@Nullable Integer format) {
    return format != null
        && ((format >= 14 && format <= 17) || format == 22 || (format >= 27 && format <= 31));
  }
}
