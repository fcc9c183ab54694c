@NullMarked
package io.raincheck.sandbox.wechat;

import org.jspecify.annotations.NullMarked;
