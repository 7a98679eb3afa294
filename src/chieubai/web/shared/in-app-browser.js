// Recognises the browsers inside chat apps. They can't install an app or download a file that the page has made,
// and what they store is apart from the phone's own browser.

/** @type {[string, RegExp][]} */
const APPS = [
  ["Zalo", /\bZalo/],
  ["Messenger", /FBAN\/Messenger|FB_IAB\/(MESSENGER|Orca)/],
  ["Facebook", /FBAN\/|FB_IAB\//],
];

/** The name of the app whose browser this is, or "" in a real browser. */
export const CHAT_APP = APPS.find(([, mark]) => mark.test(navigator.userAgent))?.[0] ?? "";
