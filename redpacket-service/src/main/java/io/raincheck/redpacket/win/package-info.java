@NullMarked
package io.raincheck.redpacket.win;

import org.jspecify.annotations.NullMarked;
