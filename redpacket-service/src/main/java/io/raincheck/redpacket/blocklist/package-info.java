@NullMarked
package io.raincheck.redpacket.blocklist;

import org.jspecify.annotations.NullMarked;
