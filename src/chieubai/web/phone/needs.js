// An old browser can't even read the other scripts, so this one is plain, and tells it so.

if (!(window.WebAssembly && window.Worker && window.DecompressionStream && window.HTMLDialogElement)) {
  document.documentElement.className = "too-old";
  addEventListener("DOMContentLoaded", () => {
    const note = document.body.appendChild(document.createElement("p"));
    note.id = "too-old";
    note.textContent =
      "This browser can't run Chiếu Bài. Use a newer Chrome or Firefox, or iOS 16.4 or later, outside Lockdown Mode.\n\n" +
      "Trình duyệt này không chạy được Chiếu Bài. Bạn dùng Chrome, Firefox bản mới, hoặc iPhone từ iOS 16.4 nha.";
  });
}
