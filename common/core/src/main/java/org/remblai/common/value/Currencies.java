package org.remblai.common.value;

import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The currencies, by ISO 4217 code, that a code, a symbol or a word may name. */
final class Currencies {
  private static final String DOLLARS =
      "USD CAD AUD NZD SGD HKD TWD BND BBD BMD BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD ZWL";
  private static final Set<String> CODES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());
  private static final Map<String, Set<String>> NAMES = new HashMap<>();

  static {
    name("€ eur euro euros", "EUR");
    name("$", DOLLARS + " MXN ARS CLP COP CUP DOP UYU BRL MOP NIO CVE PTE");
    name("dollar dollars", DOLLARS);
    name("us$ $us usd", "USD");
    name("c$ ca$ can$", "CAD NIO");
    name("a$ au$", "AUD");
    name("nz$", "NZD");
    name("s$ sg$", "SGD");
    name("hk$", "HKD");
    name("nt$", "TWD");
    name("mx$", "MXN");
    name("r$", "BRL");
    name("£ pound pounds", "GBP EGP FKP GIP IEP LBP SHP SYP");
    name("gbp", "GBP");
    name("¥ ￥", "JPY CNY");
    name("円 yen jp¥", "JPY");
    name("元 yuan rmb cn¥", "CNY TWD");
    name("₩ 원", "KRW KPW");
    name("₹", "INR");
    name("₽ руб", "RUB");
    name("₺", "TRY");
    name("₪", "ILS");
    name("฿", "THB");
    name("₫", "VND");
    name("₴", "UAH");
    name("₦", "NGN");
    name("₱", "PHP");
    name("f fs fr frs franc francs", "CHF FRF BEF LUF XAF XOF XPF BIF CDF DJF GNF KMF RWF");
    name("sf sfs sfr sfrs chf", "CHF");
    name("kr", "SEK NOK DKK ISK EEK");
    name("rs", "INR PKR LKR NPR MUR SCR");
    name("rm", "MYR");
    name("rp", "IDR");
    name("ft", "HUF");
    name("kč", "CZK");
    name("zł", "PLN");
    name("lei", "RON MDL");
  }

  private Currencies() {}

  /** None for a symbol that is not listed here; null for a word that names no currency. */
  static @Nullable Set<String> namedBy(String word) {
    Set<String> named = NAMES.get(word.toLowerCase(Locale.ROOT));
    if (named != null) {
      return named;
    }
    boolean symbol = isSymbol(word.charAt(word.length() - 1));
    String letters = symbol ? word.substring(0, word.length() - 1) : word;
    if (CODES.contains(letters)) {
      return Set.of(letters);
    }
    return symbol && letters.length() <= 3 ? Set.of() : null;
  }

  static boolean isSymbol(char c) {
    return Character.getType(c) == Character.CURRENCY_SYMBOL;
  }

  private static void name(String words, String codes) {
    for (String word : words.split(" ", -1)) {
      NAMES.put(word, Set.of(codes.split(" ", -1)));
    }
  }
}
