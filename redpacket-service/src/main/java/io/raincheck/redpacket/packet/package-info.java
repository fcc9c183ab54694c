@NullMarked
package io.raincheck.redpacket.packet;

import org.jspecify.annotations.NullMarked;
