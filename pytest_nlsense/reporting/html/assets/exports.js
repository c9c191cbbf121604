// Copy or download the leaderboard's tables, in the text that `nlsense report` prints.

const FILE_NAMES = { csv: "leaderboard.csv", markdown: "leaderboard.md", latex: "leaderboard.tex" };

function setUpExports() {
  const [format, note, box] = [$("#export select"), $("#export span"), $("#export-text")];
  format.onchange = () => {
    note.textContent = "";
    box.hidden = true;
  };
  $("#copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(index.exports[format.value]);
      note.textContent = "Copied.";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      box.value = index.exports[format.value];
      box.hidden = false;
      box.select();
      note.textContent = "Copy the selected text.";
    }
  };
  $("#download").onclick = () => {
    const href = URL.createObjectURL(new Blob([index.exports[format.value]], { type: "application/octet-stream" }));
    html("a", { href, download: FILE_NAMES[format.value] }).click();
  };
}
