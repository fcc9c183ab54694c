@NullMarked
package io.raincheck.app.books;

import org.jspecify.annotations.NullMarked;
