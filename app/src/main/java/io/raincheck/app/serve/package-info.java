@NullMarked
package io.raincheck.app.serve;

import org.jspecify.annotations.NullMarked;
