package org.remblai.register.view;

import static java.util.Objects.requireNonNull;

import io.quarkus.qute.Engine;
import io.quarkus.qute.Expression;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.ResultMapper;
import io.quarkus.qute.TemplateLocator;
import io.quarkus.qute.TemplateNode;
import io.quarkus.qute.Variant;
import java.io.Reader;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;

/**
 * The Qute templates in the resource folder {@code templates} beside this class. Every value is
 * escaped unless it is {@link Html}, and a name that the model lacks is an error.
 */
public final class Templates {
  private static final Engine ENGINE =
      Engine.builder()
          .addDefaults()
          .addValueResolver(new ReflectionValueResolver())
          .addNamespaceResolver(new Formats())
          .addResultMapper(new Nested())
          .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
          .addLocator(name -> Resources.text("templates/" + name + ".html").map(Source::new))
          .strictRendering(true)
          .removeStandaloneLines(true)
          .useAsyncTimeout(false)
          .build();

  private Templates() {}

  /** Renders a template with a map, or with a public record whose methods it may call. */
  public static Html render(String name, Object model) {
    return new Html(requireNonNull(ENGINE.getTemplate(name), name).render(model));
  }

  private record Source(String text) implements TemplateLocator.TemplateLocation {
    @Override
    public Reader read() {
      return new StringReader(text);
    }

    @Override
    public Optional<Variant> getVariant() {
      return Optional.of(Variant.forContentType(Variant.TEXT_HTML));
    }
  }

  private static final class Nested implements ResultMapper {
    @Override
    public int getPriority() {
      return DEFAULT_PRIORITY + 1;
    }

    @Override
    public boolean appliesTo(TemplateNode.Origin origin, Object result) {
      return result instanceof Html;
    }

    @Override
    public String map(Object result, Expression expression) {
      return result.toString();
    }
  }
}
