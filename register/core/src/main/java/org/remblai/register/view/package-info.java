/**
 * What the register's pages and the HTML report show, ready for their templates. Read {@link
 * Templates} first.
 */
package org.remblai.register.view;
