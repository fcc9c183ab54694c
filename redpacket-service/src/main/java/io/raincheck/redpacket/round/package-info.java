@NullMarked
package io.raincheck.redpacket.round;

import org.jspecify.annotations.NullMarked;
