@NullMarked
package io.raincheck.redpacket.pool;

import org.jspecify.annotations.NullMarked;
