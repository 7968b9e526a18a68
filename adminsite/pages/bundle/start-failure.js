// Says why the game has not started. Any browser must be able to run this, so it is ES5.
(function () {
  var cause = "too-old";

  addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLScriptElement) cause = "not-loaded";
    },
    true
  );
  addEventListener("load", function () {
    var explanation = document.getElementById(cause);
    if (explanation && !document.body.hasAttribute("data-screen")) explanation.hidden = false;
  });
})();
