<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="6" failures="2" errors="0" time="0.024921584">
    <testsuite name="e2e/score/runners/vitest.spec.mjs" timestamp="2027-01-09T12:01:01.905Z" hostname="vm" tests="6" failures="2" errors="0" skipped="2" time="0.024921584">
        <testcase classname="e2e/score/runners/vitest.spec.mjs" name="group &gt; passes" time="0.002739169">
        </testcase>
        <testcase classname="e2e/score/runners/vitest.spec.mjs" name="group &gt; fails" time="0.006797972">
            <failure message="expected &apos;ok 9 - not a test&apos; to be 2 // Object.is equality" type="AssertionError">
AssertionError: expected &apos;ok 9 - not a test&apos; to be 2 // Object.is equality

- Expected:
2

+ Received:
&quot;ok 9 - not a test&quot;

 ❯ e2e/score/runners/vitest.spec.mjs:5:49
            </failure>
        </testcase>
        <testcase classname="e2e/score/runners/vitest.spec.mjs" name="group &gt; is skipped" time="0">
            <skipped/>
        </testcase>
        <testcase classname="e2e/score/runners/vitest.spec.mjs" name="group &gt; is to do" time="0">
            <skipped/>
        </testcase>
        <testcase classname="e2e/score/runners/vitest.spec.mjs" name="group &gt; inner &gt; passes" time="0.000405431">
        </testcase>
        <testcase classname="e2e/score/runners/vitest.spec.mjs" name="times out" time="0.01185905">
            <failure message="Test timed out in 10ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;." type="TestTimeoutError">
TestTimeoutError: Test timed out in 10ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;.
 ❯ e2e/score/runners/vitest.spec.mjs:10:1
            </failure>
        </testcase>
    </testsuite>
</testsuites>
