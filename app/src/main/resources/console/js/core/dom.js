// Builds and updates elements. A string always becomes a text node: no markup is ever parsed.

/** `h("a.button", { href }, "text")`. Children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) {
      element[name] = value;
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, value);
    } else if (isPresent(value)) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...rest.flat(Infinity).filter(isPresent));
  return element;
}

/**
 * Makes the parent's content match the children, and keeps the nodes that it can, so that focus, a selection and a
 * running transition outlive each refresh. Of event handlers it carries over `onclick` alone.
 */
export function patch(parent, ...children) {
  patchChildren(parent, h("div", children));
}

function patchChildren(live, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, i) => {
    const old = live.childNodes[i];
    if (!old) {
      live.append(node);
    } else if (old.nodeName !== node.nodeName) {
      old.replaceWith(node);
    } else if (old instanceof Element) {
      patchElement(old, node);
    } else if (old.data !== node.data) {
      old.data = node.data;
    }
  });
  while (live.childNodes.length > nodes.length) live.lastChild.remove();
}

function patchElement(live, wanted) {
  for (const name of new Set([...live.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === live.getAttribute(name)) continue;
    if (value === null) live.removeAttribute(name);
    // The content security policy refuses the style attribute, but not the style object.
    else if (name === "style") live.style.cssText = value;
    else live.setAttribute(name, value);
  }
  live.onclick = wanted.onclick;
  patchChildren(live, wanted);
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
