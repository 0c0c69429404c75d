<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="framegate" tests="6" failures="1" errors="0" skipped="3">
    <testcase classname="released" name="(the whole run)" time="0.000"></testcase>
    <testcase classname="released" name="picked" time="0.769"><failure type="failure" message="snapshot &quot;selected&quot; differs from the approved image: 256 pixels (8.33%) differ, by up to 255 levels, in 1 region: 16x16 at 32,24">failure: snapshot &quot;selected&quot; differs from the approved image: 256 pixels (8.33%) differ, by up to 255 levels, in 1 region: 16x16 at 32,24
n/a: ab.metrics names none of its timings, so its speed is not gated</failure></testcase>
    <testcase classname="released" name="decode" time="0.014"><system-out>warning: unsure: decodeMs went from 4.25 ms to 4.25 ms (+0.0%). There were too few pairs to show any slowdown</system-out></testcase>
    <testcase classname="released" name="masked" time="0.000"><skipped/></testcase>
    <testcase classname="released" name="frozen" time="0.000"><skipped/></testcase>
    <testcase classname="released" name="replayed" time="0.000"><skipped/></testcase>
  </testsuite>
</testsuites>
