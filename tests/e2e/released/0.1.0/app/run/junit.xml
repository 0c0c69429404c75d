<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="framegate" tests="6" failures="0" errors="0" skipped="0">
    <testcase classname="released" name="(the whole run)" time="0.000"></testcase>
    <testcase classname="released" name="masked" time="0.355"></testcase>
    <testcase classname="released" name="frozen" time="3.274"></testcase>
    <testcase classname="released" name="picked" time="0.316"></testcase>
    <testcase classname="released" name="replayed" time="0.232"></testcase>
    <testcase classname="released" name="decode" time="0.005"></testcase>
  </testsuite>
</testsuites>
