/** The commands that send pages and truth to a collection. Read {@link PageUpload} first. */
package org.remblai.cli.collection;
