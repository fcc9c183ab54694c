@NullMarked
package io.raincheck.redpacket;

import org.jspecify.annotations.NullMarked;
