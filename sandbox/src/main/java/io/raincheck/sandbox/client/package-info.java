@NullMarked
package io.raincheck.sandbox.client;

import org.jspecify.annotations.NullMarked;
