// Sentences: the step's reasons, the lesson, the findings and the origin.

const PROSE_TOKEN = /(`[^`]+`|%?\bbb\.\d+|%stack\.\d+|%\w+|\b[Ss]tep \d+)/;

/** @param {string} token @param {View} view */
function proseToken(token, view) {
    if (token[0] === "`") {
        const keys = token.slice(1, -1);
        if (actionFor(keys)) {
            return html("button", {"data-key": keys}, [keys]);
        }
        return html("kbd", {}, [/^%\w+$/.test(keys) ? nameElement(keys, view) : keys]);
    }
    const step = /^step (\d+)/i.exec(token);
    return step ? html("a", {href: `#step=${step[1]}`}, [token]) : nameElement(token, view);
}

/** @param {string} words @param {View} view */
function prose(words, view) {
    return marked(words, PROSE_TOKEN, (token) => proseToken(token, view));
}

/** @param {TextId[]} ids @param {View} view */
function paragraphs(ids, view) {
    return ids.map((id) => html("p", {}, prose(text(id), view)));
}

/** Only the name that it starts with is ours; the rest quotes the user's source.
 * @param {TextId} id @param {View} view */
function sourceParagraph(id, view) {
    const [name] = text(id).split(" ", 1);
    return html("p", {class: "dim"}, [shownName(name, view) + text(id).slice(name.length)]);
}

/** @param {View} view */
function drawStep(view) {
    const {step, number} = view.state;
    const title = data.final ? prose(text(step.title), view) : ["the code as it is in the file"];
    const [first, ...rest] = paragraphs(view.plain ? step.plainly : step.why, view);
    fill(byId("step"), {class: view.plain ? "plain" : ""}, [
        html("h2", {}, view.plain ? [`Step ${number}`] : [`Step ${number}: `, ...title]),
        ...(step.approximate ? [span("warning", "approximate")] : []),
        first || "",
        ...step.source.map((id) => sourceParagraph(id, view)),
        ...rest,
    ]);
}

/** @param {Passage} passage @param {View} view */
function passageElement({kind, depth, marker, text: words}, view) {
    const element = kind === "code" ? html("pre", {}, [words]) :
                                      html(kind === "heading" ? "h2" : "p", {}, prose(words, view));
    element.style.marginLeft = `${depth * 1.5}em`;
    if (marker) {
        element.dataset.marker = marker === "-" ? "•" : marker;
    }
    return element;
}

/** @param {View} view */
function drawLesson(view) {
    const passages = data.lesson.map((passage) => passageElement(passage, view));
    const note =
        "Keys that are drawn as buttons work on this page. The others need regscope itself.";
    fill(byId("lesson"), {}, [...passages, html("p", {class: "dim"}, [note])]).hidden =
        !passages.length;
}

/** @param {View} view */
function drawFindings(view) {
    const findings = data.findings.map(
        ({severity, story}) => html("div", {}, [
            html("h3", {}, [span(SEVERITIES[severity],
                                 `${["note", "warning", "error"][severity]}: ${text(story[0])}`)]),
            ...paragraphs(story.slice(1), view),
        ]));
    const unlisted = data.findingCount - findings.length;
    const more = unlisted ? [html("p", {}, [`And ${unlisted} more.`])] : [];
    fill(byId("findings"), {}, [...findings, ...more]);
    byId("findings-pane").hidden = !findings.length;
}

function drawGlossary() {
    /** @param {string} words */
    const quoted = (words) =>
        marked(words, /(`[^`]+`)/, (code) => html("kbd", {}, [code.slice(1, -1)]));
    fill(byId("glossary"), {},
         data.glossary.flatMap(
             ([term, meaning]) => [html("dt", {}, quoted(term)), html("dd", {}, quoted(meaning))]));
}

/** What is the same at every step.
 * @param {View} view */
function drawSurroundings(view) {
    const isWhole = data.first === 0 && lastStep === data.final;
    const held = isWhole ? [] : [`this page holds steps ${data.first} to ${lastStep}`];
    byId("name").textContent = `@${text(data.name)}`;
    byId("setup").textContent = data.setup.map(text).concat(held).join(" · ");
    fill(byId("origin"), {},
         [...paragraphs(data.origin, view), html("pre", {}, [text(data.command)])]);
    drawGlossary();
    drawLesson({...view, chosen: undefined});
    drawFindings({...view, chosen: undefined});
}
