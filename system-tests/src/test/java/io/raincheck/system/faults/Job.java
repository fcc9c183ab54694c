package io.raincheck.system.faults;

/** A kind of worker: its role, and the consumer group in which each of its processes has this many members at least. */
enum Job {
    WORKER("redpacket-service", "grab.requests.redpacket-service", 2),
    STREAMS("grab-ledger", "grab.results.grab-ledger", 1),
    PRODUCER("reminder-producer", "reminder.status.reminder-producer", 1),
    NOTIFIER("notifier-consumer", "reminder.due.notifier-consumer", 1);

    final String role;
    final String group;
    final int members;

    Job(String role, String group, int members) {
        this.role = role;
        this.group = group;
        this.members = members;
    }
}
