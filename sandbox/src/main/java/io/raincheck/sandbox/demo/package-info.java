@NullMarked
package io.raincheck.sandbox.demo;

import org.jspecify.annotations.NullMarked;
