// Making elements. Text enters the page only as text nodes and attribute values, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
function byId(id) {
    const found = document.getElementById(id);
    if (!found) {
        throw new Error(`the page has no #${id}`);
    }
    return found;
}

/**
 * @template {Element} T
 * @param {T} target @param {Attributes} attributes @param {(Node | string)[]} children
 */
function fill(target, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        target.setAttribute(name, String(value));
    }
    target.textContent = "";
    children.forEach((child) => target.append(child));
    return target;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function html(tag, attributes, children = []) {
    return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, children = []) {
    return fill(document.createElementNS(byId("picture").namespaceURI, tag), attributes, children);
}

/** @param {string} style @param {string} words */
function span(style, words) {
    return html("span", {class: style}, [words]);
}

/**
 * Cuts a text at each match of a pattern that has exactly one group, around the whole of it.
 * @param {string} words @param {RegExp} pattern @param {(match: string) => Node | string} render
 */
function marked(words, pattern, render) {
    return words.split(pattern).map((piece, i) => (i % 2 ? render(piece) : piece));
}

/** @param {string} name A value's, with its `%`. @param {View} view */
function shownName(name, view) {
    return (view.plain && data.shortNames[name]) || name;
}

/** The class that gives a register its colour, as in the terminal.
 * @param {string} place */
function registerColour(place) {
    const colours = 6;
    return `colour-${Number((/\d+/.exec(place) || [0])[0]) % colours + 1}`;
}

/**
 * A block or a virtual register, which a click leads to.
 * @param {string} name @param {View} view
 */
function nameElement(name, view) {
    const block = /^%?(bb\.\d+)/.exec(name);
    if (block) {
        return html("span", {class: "label", "data-block": block[1]}, [name]);
    }
    if (name.startsWith("%stack.")) {
        return span("label", name);
    }
    const style = view.chosen && view.chosen.name === name ? "chosen" : "virtual";
    return html("span", {class: style, "data-value": name}, [shownName(name, view)]);
}
