@NullMarked
package io.raincheck.redpacket.grab;

import org.jspecify.annotations.NullMarked;
