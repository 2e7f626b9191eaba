package org.remblai.common.measure;

import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Some figures of one system, page by page, kept small for paired tests. Threads may share it. */
public final class PageFractions {
  private final List<FigureName> names;

  /** A numerator and a denominator for each name. */
  private final SortedMap<String, double[]> pages = new ConcurrentSkipListMap<>();

  public PageFractions(Collection<FigureName> names) {
    this.names = List.copyOf(names);
  }

  public void add(String id, PageMetrics page) {
    double[] terms = new double[2 * names.size()];
    for (int name = 0; name < names.size(); name++) {
      Fraction fraction = names.get(name).in(page);
      if (fraction != null) {
        terms[2 * name] = fraction.numerator();
        terms[2 * name + 1] = fraction.denominator();
      }
    }
    pages.put(id, terms);
  }

  /** This system less another, on the pages that both were measured on. */
  public PairedTest against(PageFractions other, FigureName name) {
    return PairedTest.of(column(name, other), other.column(name, this));
  }

  /** This system's figure on the pages that the other was also measured on. */
  public Measure beside(PageFractions other, FigureName name) {
    return column(name, other).stream()
        .map(Sums::of)
        .reduce(Sums::plus)
        .map(sums -> sums.measure(Metric.most(name.metric()), OptionalLong.empty()))
        .orElseGet(() -> Measure.none("no page is measured for both"));
  }

  private List<Fraction> column(FigureName name, PageFractions other) {
    int at = 2 * names.indexOf(name);
    return pages.entrySet().stream()
        .filter(page -> other.pages.containsKey(page.getKey()))
        .map(page -> new Fraction(page.getValue()[at], page.getValue()[at + 1]))
        .toList();
  }
}
