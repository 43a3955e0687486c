#include "tests/html/browser.h"

#include <fcntl.h>
#include <jansson.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Where --remote-debugging-pipe reads and writes its messages, which are JSON ended by a NUL. */
enum {
    COMMANDS_FD = 3,
    REPLIES_FD = 4
};

static struct {
    pid_t process;
    FILE *replies;
    const char *session; /* of the tab */
    const char *address;
    int last_id;
    bool loaded;
} browser;

static const char *string_at(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return test_format("%s", value ? value : "");
}

static void heed_event(const json_t *message, const char *text)
{
    const char *method = string_at(message, "method");
    const json_t *request = json_object_get(json_object_get(message, "params"), "request");
    bool is_stray = request && strcmp(string_at(request, "url"), browser.address) != 0;
    if (is_stray || strcmp(method, "Runtime.exceptionThrown") == 0 ||
        strcmp(method, "Page.javascriptDialogOpening") == 0 ||
        (strcmp(method, "Log.entryAdded") == 0 && strstr(text, "\"level\":\"error\"")))
        FAIL("the page misbehaved: %s", text);
    browser.loaded |= strcmp(method, "Page.loadEventFired") == 0;
}

static json_t *receive(void)
{
    char *text = NULL;
    size_t size = 0;
    if (getdelim(&text, &size, '\0', browser.replies) < 0)
        FAIL("chromium ended:\n%s", read_file(temp_path("chromium.log")));
    json_t *message = json_loads(text, 0, NULL);
    if (!message || json_object_get(message, "error"))
        FAIL("chromium said: %s", text);
    heed_event(message, text);
    free(text);
    return message;
}

/* Takes over `parameters`, which may be NULL. Returns the result's string at `key`, or the one that
 * is the `value` of an object there. */
static const char *call(const char *method, json_t *parameters, const char *key)
{
    json_t *message = json_pack("{si ss ss* so*}", "id", ++browser.last_id, "method", method,
                                "sessionId", browser.session, "params", parameters);
    CHECK(json_dumpfd(message, fileno(browser.replies), JSON_COMPACT) == 0);
    CHECK(write(fileno(browser.replies), "", 1) == 1);
    do {
        json_decref(message);
        message = receive();
    } while (json_integer_value(json_object_get(message, "id")) != browser.last_id);
    const json_t *result = json_object_get(message, "result");
    const json_t *field = json_object_get(result, key);
    if (json_object_get(result, "exceptionDetails"))
        FAIL("%s", string_at(field, "description"));
    const char *answer = json_is_object(field) ? string_at(field, "value") : string_at(result, key);
    json_decref(message);
    return answer;
}

static void spawn_chromium(int socket)
{
    const char *argv[] = {require_tool("chromium"),
                          "--headless",
                          "--remote-debugging-pipe",
                          "--disable-gpu",
                          "--disable-quic",
                          "--no-first-run",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--host-resolver-rules=MAP * ~NOTFOUND",
                          "--window-size=1400,900",
                          test_format("--user-data-dir=%s", temp_path("profile")),
                          geteuid() == 0 ? "--no-sandbox" : NULL, /* or it refuses to start */
                          NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, temp_file("chromium.log", ""),
                                     O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, socket, COMMANDS_FD);
    posix_spawn_file_actions_adddup2(&actions, socket, REPLIES_FD);
    CHECK_INT(posix_spawn(&browser.process, argv[0], &actions, NULL, (char *const *)argv, environ),
              0);
    posix_spawn_file_actions_destroy(&actions);
}

void browser_start(void)
{
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    spawn_chromium(ends[1]);
    close(ends[1]);
    browser.replies = fdopen(ends[0], "r");
    const char *tab =
        call("Target.createTarget", json_pack("{ss}", "url", "about:blank"), "targetId");
    browser.session = call("Target.attachToTarget",
                           json_pack("{ss sb}", "targetId", tab, "flatten", true), "sessionId");
    call("Page.enable", NULL, "");
    call("Runtime.enable", NULL, "");
    call("Log.enable", NULL, "");
    call("Network.enable", NULL, "");
}

void browser_stop(void)
{
    browser.session = NULL;
    call("Browser.close", NULL, "");
    CHECK_INT(waitpid(browser.process, NULL, 0), browser.process);
    fclose(browser.replies);
}

void browser_open(const char *page, const char *fragment)
{
    browser.address =
        test_format("file://%s", temp_file(test_format("%d.html", browser.last_id), page));
    const char *link = test_format("%s%s", browser.address, fragment);
    CHECK_STRING(call("Page.navigate", json_pack("{ss}", "url", link), "errorText"), "");
    for (browser.loaded = false; !browser.loaded;)
        json_decref(receive());
}

const char *browser_evaluate(const char *expression)
{
    return call("Runtime.evaluate",
                json_pack("{ss sb}", "expression",
                          test_format("Promise.resolve(%s).then(String)", expression),
                          "awaitPromise", true),
                "result");
}

const char *browser_text(const char *selector)
{
    return browser_evaluate(test_format("document.querySelector(`%s`).textContent", selector));
}

unsigned browser_count(const char *selector)
{
    const char *expression = test_format("document.querySelectorAll(`%s`).length", selector);
    return (unsigned)strtoul(browser_evaluate(expression), NULL, 10);
}

void browser_press(const char *key)
{
    call("Input.dispatchKeyEvent", json_pack("{ss ss}", "type", "keyDown", "key", key), "");
}

static void send_mouse(const char *type, double x, double y)
{
    call("Input.dispatchMouseEvent",
         json_pack("{ss sf sf ss si}", "type", type, "x", x, "y", y, "button", "left", "clickCount",
                   1),
         "");
}

void browser_click(const char *selector, double across)
{
    const char *point = browser_evaluate(
        test_format("(target => { target.scrollIntoView({block: 'nearest', inline: 'nearest'});"
                    "  const box = target.getBoundingClientRect();"
                    "  return `${box.left + box.width * %f} ${box.top + box.height / 2}`;"
                    "})(document.querySelector(`%s`))",
                    across, selector));
    char *rest = NULL;
    double x = strtod(point, &rest);
    double y = strtod(rest, NULL);
    send_mouse("mousePressed", x, y);
    send_mouse("mouseReleased", x, y);
}
