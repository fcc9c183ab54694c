@NullMarked
package io.raincheck.redpacket.settlement;

import org.jspecify.annotations.NullMarked;
