@NullMarked
package io.raincheck.app.operate;

import org.jspecify.annotations.NullMarked;
