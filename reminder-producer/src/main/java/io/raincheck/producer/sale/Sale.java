package io.raincheck.producer.sale;

/** A stored sale. Only a change of its start or its stages makes a new {@code version}. */
record Sale(String id, SaleDefinition definition, int version, boolean cancelled, long subscribers) {}
