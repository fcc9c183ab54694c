@NullMarked
package io.raincheck.operations.doctor;

import org.jspecify.annotations.NullMarked;
