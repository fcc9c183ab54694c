@NullMarked
package io.raincheck.sandbox.servers;

import org.jspecify.annotations.NullMarked;
