@NullMarked
package io.raincheck.app.client;

import org.jspecify.annotations.NullMarked;
