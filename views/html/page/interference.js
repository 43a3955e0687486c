// The interference graph: values on a ring, joined if they are ever live together.

const RING = {
    width: 480,
    node: 9,
    least: 50,
    most: 150,
    perNode: 9
};

/**
 * @typedef {object} GraphNode
 * @property {Value} [value] Without one, the code itself keeps something in the register.
 * @property {string} place
 * @property {number} neighbours Bit N for node N.
 */

/**
 * @param {number} id A value's, or -1 less the number of a physical register.
 * @param {number} neighbours @param {View} view @returns {GraphNode}
 */
function graphNode(id, neighbours, {state, bank}) {
    const value = state.value(id);
    return {value, place: value ? value.place : data.banks[bank].name[0] + (-1 - id), neighbours};
}

/** @param {View} view */
function interferenceGraph(view) {
    const [tooMany, met, ...fields] = view.state.entry(Table.interference, view.bank);
    const centre = view.state.step.values[0];
    const spoke = 1 << fields.indexOf(centre);
    const nodes = tooMany ? fields.map((id) => graphNode(id, id === centre ? ~0 : spoke, view)) :
                            groups(fields, 2).map(([id, mask]) => graphNode(id, mask, view));
    return {nodes, tooMany, met};
}

/** @param {GraphNode} node @param {View} view */
function isChosenNode({value}, {chosen}) {
    return Boolean(value && chosen && value.id === chosen.id);
}

/** @param {GraphNode} node @param {{x: number, y: number}} spot @param {View} view */
function nodeElement(node, {x, y}, view) {
    const {value, place} = node;
    const side = x < 0 ? -1 : 1;
    const words = [value ? shownName(value.name, view) : "", place].filter(Boolean).join(":");
    const style = `node ${place ? registerColour(place) : "unplaced"}`;
    const anchor = side < 0 ? "end" : "start";
    return svg("g", {class: style, ...(value && {"data-value": value.name})}, [
        svg("circle",
            {class: isChosenNode(node, view) ? "marked" : "", cx: x, cy: y, r: RING.node}),
        svg("text", {x: x + side * (RING.node + 5), y, "text-anchor": anchor}, [words]),
    ]);
}

/** @param {ReturnType<typeof interferenceGraph>} graph @param {View} view */
function interferenceCaption({nodes, tooMany, met}, view) {
    const bank = `${data.banks[view.bank].name.toUpperCase()}s`;
    if (!nodes.length) {
        return tooMany ? `${tooMany} values need ${bank}: too many to draw. ` +
                "A step that assigns one shows those that it meets." :
                         `No virtual register needs ${bank} here.`;
    }
    const part = `Only the step's value and ${nodes.length - 1} of the ${met} that it meets. `;
    return `${tooMany ? part : ""}Values are joined if they are ever live together. ` +
        "A filled one has a register.";
}

/** Nodes are evenly spaced downwards, so that their names never overlap.
 * @param {number} count @param {number} radius */
function ringSpots(count, radius) {
    const right = Math.ceil(count / 2);
    const left = count - right;
    return Array.from({length: count}, (_, i) => {
        const down = i < right ? (2 * i + 1) / right - 1 : 1 - (2 * (i - right) + 1) / left;
        const across = Math.cos(down * Math.PI / 2) * (i < right ? 1 : -1);
        return {x: across * Math.min(radius * 1.2, RING.most), y: down * radius};
    });
}

/** @param {View} view @returns {Picture} */
function interferencePicture(view) {
    const graph = interferenceGraph(view);
    const {nodes} = graph;
    const radius = RING.least + nodes.length * RING.perNode * (nodes.length > 16 ? 0.5 : 1);
    const spots = ringSpots(nodes.length, radius);
    /** @param {number} a @param {number} b */
    const edge = (a, b) => svg("line", {
        class: isChosenNode(nodes[a], view) || isChosenNode(nodes[b], view) ? "edge live" : "edge",
        x1: spots[a].x,
        y1: spots[a].y,
        x2: spots[b].x,
        y2: spots[b].y,
    });
    const edges =
        nodes.flatMap(({neighbours}, a) => nodes.flatMap(
                          (_, b) => (a < b && (neighbours >> b) & 1 ? [edge(a, b)] : [])));
    return {
        box: [-RING.width / 2, -radius, RING.width, nodes.length ? 2 * radius : 1],
        caption: [interferenceCaption(graph, view)],
        parts: [...edges, ...nodes.map((node, i) => nodeElement(node, spots[i], view))],
    };
}
