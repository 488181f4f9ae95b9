// On a narrow screen the cast is a strip, which follows the chosen character.

let followed;

function follow() {
  const strip = document.getElementById("cast");
  const seat = strip.querySelector("[aria-current]")?.closest("li");
  if (!seat || seat === followed) return;
  followed = seat;
  strip.scrollLeft = seat.offsetLeft - (strip.clientWidth - seat.offsetWidth) / 2;
}

document.addEventListener("dplus:shown", follow);
follow();
