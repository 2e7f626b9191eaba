package org.remblai.register.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TemplatesTest {
  @Test
  void textIsEscapedOnceThoughItsTemplateIsNested() {
    Html body = Templates.render("problem", Map.of("title", "<b>", "detail", "a \"&\" {title}"));

    assertThat(Section.REVIEW.page("</title>", body, "a.css", "b.js").toString())
        .contains("<h1>&lt;b&gt;</h1>", "a &quot;&amp;&quot; {title}", "<title>&lt;/title&gt;")
        .contains("href=\"/review\" aria-current", "href=\"/assets/a.css\"", "src=\"/assets/b.js\"")
        .containsOnlyOnce("aria-current");
  }

  @Test
  void onlyAssetsAreServedAsAssets() {
    assertThat(Resources.asset("remblai.css")).isPresent();
    assertThat(Resources.asset("../templates/layout.html")).isEmpty();
  }
}
