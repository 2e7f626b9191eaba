/** The folder that holds a user's models and local deployment. Read {@link Home} first. */
package org.remblai.common.home;
