// `dev` and `demo` serve another file in this one's place, which adds the phone page.
export const extraPages = [];
