@NullMarked
package io.raincheck.notifier.channel;

import org.jspecify.annotations.NullMarked;
