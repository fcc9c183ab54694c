@NullMarked
package io.raincheck.redpacket.filter;

import org.jspecify.annotations.NullMarked;
