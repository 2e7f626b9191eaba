/**
 * Where models come from, for the extractor and the aligner alike: files of a {@link
 * org.remblai.common.model.Hub}, and the servers of a {@link org.remblai.common.model.ServerList}.
 */
package org.remblai.common.model;
