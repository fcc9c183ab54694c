package io.raincheck.operations;

import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The operators' tools: replay, dead letters, the doctor and monitoring. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
public class OperationsConfiguration {}
