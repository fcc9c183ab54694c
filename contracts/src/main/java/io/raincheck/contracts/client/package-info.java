@NullMarked
package io.raincheck.contracts.client;

import org.jspecify.annotations.NullMarked;
