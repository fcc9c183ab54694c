package io.raincheck.platform.task;

import io.raincheck.platform.web.Page;
import io.raincheck.platform.web.PageRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TaskController {
    private final TaskGuard guard;

    TaskController(TaskGuard guard) {
        this.guard = guard;
    }

    @GetMapping("/api/v1/tasks")
    Page<Task> list(PageRequest page) {
        return page.of(guard.list(page.after(), page.fetch()), Task::name);
    }
}
