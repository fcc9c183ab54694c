@NullMarked
package io.raincheck.platform.web;

import org.jspecify.annotations.NullMarked;
