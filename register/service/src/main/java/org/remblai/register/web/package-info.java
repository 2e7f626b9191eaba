/** The routes of the register's pages. Read {@link Web} first. */
package org.remblai.register.web;
