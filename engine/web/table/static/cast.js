// The cast scrolls by itself, down or sideways, and follows the chosen character.

let followed;

function follow() {
  const strip = document.getElementById("cast");
  const seat = strip.querySelector("[aria-current]")?.closest("li");
  if (!seat || seat === followed) return;
  followed = seat;
  strip.scrollLeft = seat.offsetLeft - (strip.clientWidth - seat.offsetWidth) / 2;
  const top = seat.offsetTop - strip.scrollTop;
  if (top < 0 || top + seat.offsetHeight > strip.clientHeight * 0.85) {
    strip.scrollTop = seat.offsetTop - (strip.clientHeight - seat.offsetHeight) / 2;
  }
}

document.addEventListener("dplus:shown", follow);
follow();
