package org.remblai.register.view;

public final class HtmlReport {
  public void add(String a, Object b, Object c) {}

  public void write(Object a, Object b, Object c) {}
}
