// Draws pictures with SimCord's own renderer, and measures them.
import { renderModal } from "/components.js";
import { renderMessage } from "/messages.js";

const NAME = "Ledgerdemain";

function element(parent, className, text = "") {
  const made = Object.assign(document.createElement("div"), { className, textContent: text });
  parent.append(made);
  return made;
}

function draw(sheet, picture, pendingMedia) {
  const figure = element(sheet, "figure");
  element(figure, "caption", picture.name);
  const phone = element(figure, "preview-app");
  const now = new Date().toISOString();
  const loadAsset = async (id) => URL.createObjectURL(await (await fetch(picture.assets[id])).blob());
  const options = { pendingMedia, loadAsset, presentationTime: now };
  const { title, components } = picture;
  if (title) {
    const form = { title, components, application_name: NAME, application_identity: { name: NAME } };
    renderModal(element(phone, "modal-root"), form, options);
  } else {
    renderMessage(element(phone, "channel-message"), {
      id: "1",
      author: { name: NAME, kind: "application" },
      timestamp: now,
      ephemeral: picture.private,
      components_v2: true,
      components,
    }, options);
  }
  return figure;
}

function measure(figure) {
  const body = figure.querySelector(".channel-message, .modal-dialog");
  const { top, height } = body.getBoundingClientRect();
  const main = body.querySelector(".button-primary, .button-success")
    ?? body.querySelector(".component-button");
  const size = {
    height: Math.round(height),
    button: main ? Math.round(main.getBoundingClientRect().bottom - top) : null,
  };
  figure.querySelector(".caption").prepend(`${size.height} px · `);
  return size;
}

window.show = async (pictures) => {
  const sheet = document.querySelector("#sheet");
  sheet.replaceChildren();
  const pendingMedia = [];
  const figures = pictures.map((each) => draw(sheet, each, pendingMedia));
  await Promise.all(pendingMedia);
  sheet.getBoundingClientRect(); // A font starts to load only once a layout needs it.
  await document.fonts.ready;
  return figures.map(measure);
};
